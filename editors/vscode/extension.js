"use strict";

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const LANGUAGES = ["c", "cpp", "cuda-cpp", "objective-c", "objective-cpp", "yaml"];

/** @type {LanguageClient[]} */
let clients = [];

/** Restarts wait for each other, so that none leaves a server behind. */
let lastRestart = Promise.resolve();

/**
 * A folder has a server if it has rules, or if options say where they are.
 * @param {vscode.WorkspaceFolder} folder
 * @returns {Promise<void>}
 */
async function start(folder) {
  const settings = vscode.workspace.getConfiguration("layerlint", folder);
  /** @type {string[]} */
  const options = settings.get("arguments", []);
  const rules = new vscode.RelativePattern(folder, "**/layerlint.yaml");
  if (options.length === 0 && (await vscode.workspace.findFiles(rules, null, 1)).length === 0) {
    return;
  }
  // Brackets and the like in the folder's name are no part of the pattern.
  const pattern = `${folder.uri.fsPath.replace(/[[\]{}*?]/g, "?")}/**`;
  const client = new LanguageClient(
    "layerlint",
    "layerlint",
    {
      command: settings.get("path", "layerlint"),
      args: ["lsp", ...options],
      options: { cwd: folder.uri.fsPath },
    },
    {
      workspaceFolder: folder,
      documentSelector: LANGUAGES.map((language) => ({ scheme: "file", language, pattern })),
    },
  );
  clients.push(client);
  await client.start();
}

/** @returns {Promise<void>} */
async function stopAll() {
  const stopping = clients;
  clients = [];
  await Promise.allSettled(stopping.map((client) => client.dispose()));
}

/** @returns {Promise<void>} */
function restartAll() {
  lastRestart = lastRestart.then(async () => {
    await stopAll();
    // A client that cannot start tells the user itself.
    await Promise.allSettled((vscode.workspace.workspaceFolders ?? []).map(start));
  });
  return lastRestart;
}

/**
 * @param {vscode.ExtensionContext} context
 * @returns {Promise<void>}
 */
function activate(context) {
  const rules = vscode.workspace.createFileSystemWatcher("**/layerlint.yaml", false, true, true);
  context.subscriptions.push(
    rules,
    rules.onDidCreate(restartAll),
    vscode.workspace.onDidChangeWorkspaceFolders(restartAll),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("layerlint")) restartAll();
    }),
  );
  return restartAll();
}

/** @returns {Promise<void>} */
function deactivate() {
  return lastRestart.then(stopAll);
}

module.exports = { activate, deactivate };
