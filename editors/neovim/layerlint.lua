-- Starts `layerlint lsp` for C and C++ files that have a layerlint.yaml above them, and for the
-- rules themselves. For Neovim 0.7 and later: copy it to ~/.config/nvim/plugin/.
local clients = {}

vim.api.nvim_create_autocmd("FileType", {
  pattern = { "c", "cpp", "cuda", "objc", "objcpp", "yaml" },
  callback = function(event)
    local folder = vim.fn.fnamemodify(event.file, ":p:h")
    while vim.fn.filereadable(folder .. "/layerlint.yaml") == 0 do
      local parent = vim.fn.fnamemodify(folder, ":h")
      if parent == folder then return end
      folder = parent
    end
    local config = { name = "layerlint", cmd = { "layerlint", "lsp" }, root_dir = folder }
    if vim.lsp.start then
      vim.lsp.start(config)
    else
      local running = clients[folder] and vim.lsp.get_client_by_id(clients[folder])
      if not running or running.is_stopped() then clients[folder] = vim.lsp.start_client(config) end
      vim.lsp.buf_attach_client(event.buf, clients[folder])
    end
  end,
})
