// Builds the page into dist, or into the folder that is named.
import { copyFile, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { build } from "esbuild";

const outdir = process.argv[2] ?? "dist";
await rm(outdir, { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: { page: "src/main.tsx" },
  outdir,
  bundle: true,
  minify: true,
  metafile: true,
  format: "esm",
  target: ["chrome120", "firefox121", "safari17.2"],
  charset: "utf8",
  lineLimit: 500,
  legalComments: "none",
  loader: { ".toml": "text" },
});
for (const name of ["index.html", "icon.svg"]) {
  await copyFile(`src/${name}`, `${outdir}/${name}`);
}

const folders = Object.keys(metafile.inputs).flatMap((path) => path.match(/^node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
let notices = "page.js includes these libraries.\n";
for (const folder of [...new Set(folders)].sort()) {
  const licence = (await readdir(folder)).find((name) => /^licen[sc]e/i.test(name));
  notices += `\n==== ${folder.replace("node_modules/", "")}\n\n${await readFile(`${folder}/${licence}`, "utf8")}`;
}
await writeFile(`${outdir}/licences.txt`, notices);
