// Starts `watc lsp` for WebAssembly text. The server does the rest.
const { commands, Position, Uri, workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

// A code lens names this command, with the protocol's forms of a file and a position.
async function showReferences(file, { line, character }) {
  const place = [Uri.parse(file), new Position(line, character)];
  const found = await commands.executeCommand("vscode.executeReferenceProvider", ...place);
  const uses = found.filter(({ range }) => !range.contains(place[1]));
  return commands.executeCommand("editor.action.showReferences", ...place, uses);
}

exports.activate = (context) => {
  context.subscriptions.push(commands.registerCommand("watc.showReferences", showReferences));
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
