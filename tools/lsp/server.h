#pragma once

namespace watc::lsp {

/// Speaks LSP 3.17 on standard input and output until the client says `exit` or hangs up. Returns
/// the exit status, which is zero only if `shutdown` came first.
int serve();

}  // namespace watc::lsp
