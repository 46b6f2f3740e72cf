// Starts `watc lsp` for WebAssembly text. The server does the rest.
const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  client = new LanguageClient(
    "watc",
    { command: workspace.getConfiguration("watc").get("path"), args: ["lsp"] },
    {
      documentSelector: [{ language: "wat" }],
      initializationOptions: () => ({
        inlayHints: workspace.getConfiguration("watc").get("inlayHints"),
      }),
      synchronize: { configurationSection: "watc" },
    },
  );
  return client.start();
};

exports.deactivate = () => client?.stop();
