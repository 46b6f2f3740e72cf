-- Does in Neovim what a user would, and writes down what there was to see.
local function wait_for(condition)
  assert(vim.wait(30000, condition), "timed out")
end

local function errors()
  return vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR })
end

local function text()
  return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), "\n") .. "\n"
end

local function drive()
  wait_for(function() return #errors() > 0 end)
  local marked = vim.tbl_map(function(found)
    return vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})[1]
  end, errors())

  local first = errors()[1]
  vim.api.nvim_win_set_cursor(0, { first.lnum + 1, first.col })
  vim.lsp.buf.code_action({ apply = true })
  wait_for(function() return #errors() < #marked end)
  local fixed = text()

  vim.lsp.buf.rename("$total")
  wait_for(function() return text() ~= fixed end)
  local encoding = vim.lsp.get_clients()[1].offset_encoding
  return { encoding = encoding, marked = marked, fixed = fixed, renamed = text() }
end

local ok, seen = pcall(drive)
vim.fn.writefile({ vim.json.encode(ok and seen or { failure = seen }) }, "seen.json")
vim.cmd("qall!")
