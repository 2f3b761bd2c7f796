-- Types a forbidden include, applies each code action, and writes what it sees to seen.txt.
local seen = {}

local function await(count)
  assert(vim.wait(120000, function() return #vim.diagnostic.get(0) == count end, 20), "timed out")
  for _, mark in ipairs(vim.diagnostic.get(0)) do
    local line = vim.fn.getline(mark.lnum + 1)
    local code = mark.code or mark.user_data.lsp.code
    table.insert(seen, code .. " under " .. line:sub(mark.col + 1, mark.end_col))
  end
end

local function mend(keys, title)
  vim.cmd("normal! " .. keys)
  await(1)
  vim.ui.select = function(items, options, choose)
    for _, item in ipairs(items) do
      if options.format_item(item):find(title) then return choose(item) end
    end
  end
  vim.lsp.buf.code_action()
  await(0)
  table.insert(seen, table.concat(vim.fn.getline(1, "$"), "|"))
end

local ok, failure = pcall(function()
  vim.cmd("edit core/a.cpp")
  mend('ggo#include "ui/fenêtre😀.h"', "Remove")
  mend('ggo#include "util/dialog.h"', "Allow")
  vim.lsp.stop_client(vim.lsp.get_active_clients())
  vim.wait(120000, function() return #vim.lsp.get_active_clients() == 0 end, 20)
  vim.cmd("edit! | normal! ggo#include <ui/window.h>")
  await(1)
end)
if not ok then table.insert(seen, failure) end
vim.fn.writefile(seen, "seen.txt")
vim.cmd("qall!")
