// Builds a .vsix that carries the server for one platform.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

const USAGE = `Usage: node editors/vscode/scripts/package.mjs [--binary FILE] [--target NAME] [--out FILE]

  --binary FILE  a ready server to carry; by default $BOARDLINT, else cargo builds one
  --target NAME  VS Code's name for its platform, such as darwin-arm64 or win32-x64; by default this one
  --out FILE     by default editors/vscode/boardlint-TARGET.vsix`;

const root = fileURLToPath(new URL("..", import.meta.url));
const repository = path.join(root, "..", "..");
const dist = path.join(root, "dist");

function hostTarget() {
  const system = process.platform === "linux" && fs.existsSync("/etc/alpine-release") ? "alpine" : process.platform;
  return `${system}-${process.arch === "arm" ? "armhf" : process.arch}`;
}

function buildServer() {
  const cargoArguments = ["build", "--release", "--locked", "--message-format=json-render-diagnostics"];
  const messages = execFileSync("cargo", cargoArguments, {
    cwd: repository,
    encoding: "utf8",
    maxBuffer: Infinity,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const artifacts = messages.trim().split("\n").map((line) => JSON.parse(line));
  return artifacts.find(({ executable, target }) => executable && target.name === "boardlint").executable;
}

/** Gives the files that went into the extension's bundle. */
async function bundle() {
  const { build } = await import("esbuild");
  const common = { absWorkingDir: root, bundle: true, minify: true, target: "es2022" };
  await build({ ...common, entryPoints: ["webview/preview.ts", "webview/preview.css"], outdir: "dist/webview" });
  const { metafile } = await build({
    ...common,
    entryPoints: ["src/extension.ts"],
    outdir: "dist",
    platform: "node",
    external: ["vscode"],
    metafile: true,
  });
  return Object.keys(metafile.inputs);
}

/** The licences of bundled packages must travel with their code. */
function writeNotices(inputs) {
  const folders = new Set(inputs.flatMap((input) => input.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
  const notices = [...folders].sort().flatMap((folder) =>
    fs
      .readdirSync(path.join(root, folder))
      .filter((file) => /^licen[cs]e/i.test(file))
      .map((file) => `${path.basename(folder)}\n\n${fs.readFileSync(path.join(root, folder, file), "utf8")}`),
  );
  fs.writeFileSync(path.join(dist, "third-party-notices.txt"), notices.join("\n\n"));
}

async function main() {
  const text = { type: "string" };
  const { values } = parseArgs({ options: { binary: text, target: text, out: text, help: { type: "boolean" } } });
  if (values.help) {
    console.log(USAGE);
    return;
  }
  const target = values.target ?? hostTarget();
  const readyBinary = values.binary ?? process.env.BOARDLINT;
  if (!values.binary && target !== hostTarget()) {
    throw new Error(`this machine is ${hostTarget()}: give the server for ${target} with --binary`);
  }
  const out = path.resolve(values.out ?? path.join(root, `boardlint-${target}.vsix`));
  const binary = readyBinary || buildServer();

  fs.rmSync(dist, { recursive: true, force: true });
  fs.mkdirSync(dist);
  const carried = path.join(dist, target.startsWith("win32") ? "boardlint.exe" : "boardlint");
  fs.copyFileSync(binary, carried);
  // A binary downloaded as a CI artifact has lost its mode.
  fs.chmodSync(carried, 0o755);
  fs.copyFileSync(path.join(repository, "LICENSE"), path.join(root, "LICENSE"));

  await import("./install.mjs");
  writeNotices(await bundle());
  const { createVSIX } = await import("@vscode/vsce");
  fs.mkdirSync(path.dirname(out), { recursive: true });
  await createVSIX({ cwd: root, packagePath: out, target, dependencies: false, allowMissingRepository: true });
}

try {
  await main();
} catch (error) {
  console.error(`error: ${error.message}`);
  process.exitCode = 1;
}
