/** Holds the styles and scripts to what the oldest browsers support, by MDN's compatibility data. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import data, { type BrowserName, type Identifier } from "@mdn/browser-compat-data/forLegacyNode";
import postcss from "postcss";
import ts from "typescript";
import manifest from "../package.json";

/** Features that may be missing, and why that does no harm. */
const HARMLESS = new Set([
  "css.properties.-webkit-tap-highlight-color", // Only phones flash what is tapped.
  "css.properties.forced-color-adjust", // Safari never forces colours.
  "css.properties.forced-color-adjust.none",
]);

function lackedBy(feature: Identifier | undefined): string[] {
  return Object.entries(manifest.oldestBrowsers).flatMap(([browser, version]) => {
    const support = feature?.__compat?.support[browser as BrowserName];
    const has = [support ?? []].flat().some(({ version_added: added, version_removed, flags }) => {
      const number = (text: string) => parseFloat(text.replace("≤", ""));
      const kept = !version_removed || number(version_removed) > version;
      return added && number(added) <= version && kept && !flags;
    });
    return !support || has ? [] : [browser];
  });
}

/** Those of the features, each a path into the data, that some browser lacks. */
function unsupported(paths: string[]): string[] {
  return [...new Set(paths)].flatMap((path) => {
    const feature = path
      .split(".")
      .reduce<Identifier | undefined>((node, key) => node?.[key], data as unknown as Identifier);
    const browsers = HARMLESS.has(path) ? [] : lackedBy(feature);
    return browsers.length ? [`${path}: ${browsers.join(", ")}`] : [];
  });
}

function cssFeatures(css: string): string[] {
  const paths: string[] = [];
  const note = (text: string, pattern: RegExp, ...places: string[]) => {
    for (const [, name] of text.matchAll(pattern))
      paths.push(...places.map((at) => `css.${at}.${name}`));
  };
  postcss.parse(css).walk((node) => {
    if (node.type === "atrule") paths.push(`css.at-rules.${node.name}`);
    if (node.type === "rule") note(node.selector, /:([a-z-]+)/g, "selectors");
    if (node.type !== "decl") return;
    paths.push(`css.properties.${node.prop}`);
    note(node.value, /([a-z-]+)/g, `properties.${node.prop}`);
    note(node.value, /([a-z-]+)\(/g, "types", "types.color", "types.image", "types.gradient");
    note(node.value, /\d([a-z]+)/g, "types.length");
    if (node.prop === "content" && /"\s*\//.test(node.value))
      paths.push("css.properties.content.alt_text");
  });
  return paths;
}

function isBuiltIn(type: ts.Type): boolean {
  return type.getSymbol()?.declarations?.[0]?.getSourceFile().isDeclarationFile ?? false;
}

/** The members of built-in types that the source uses, as TypeScript resolves them. */
function scriptFeatures(entries: string[]): string[] {
  const options = ts.getParsedCommandLineOfConfigFile("tsconfig.json", undefined, {
    ...ts.sys,
    onUnRecoverableConfigFileDiagnostic: () => assert.fail("tsconfig.json cannot be read"),
  })?.options;
  const program = ts.createProgram(entries, { ...options, types: [] });
  const checker = program.getTypeChecker();
  const paths: string[] = [];
  const visit = (node: ts.Node): void => {
    if (ts.isNewExpression(node) && isBuiltIn(checker.getTypeAtLocation(node))) {
      paths.push(`api.${node.expression.getText()}`);
    }
    if (ts.isPropertyAccessExpression(node)) {
      // A member may be listed under any of the types that this one extends.
      const owners = [
        checker.getApparentType(checker.getTypeAtLocation(node.expression).getNonNullableType()),
      ];
      for (const type of owners) {
        if (!isBuiltIn(type)) continue;
        owners.push(...(type.getBaseTypes() ?? []));
        const member = `${type.getSymbol()?.name.replace(/^Readonly|Constructor$/, "")}.${node.name.text}`;
        paths.push(`api.${member}`, `javascript.builtins.${member}`);
      }
    }
    ts.forEachChild(node, visit);
  };
  program
    .getSourceFiles()
    .filter((file) => !file.isDeclarationFile)
    .forEach(visit);
  return paths;
}

test("the built styles use nothing that one of the oldest browsers lacks", () => {
  const sheets = ["board", "plot"].map((name) =>
    readFileSync(`../demon_widget/widget/static/${name}.css`, "utf8"),
  );
  assert.deepEqual(unsupported(cssFeatures(sheets.join(""))), []);
});

test("the scripts call nothing that one of the oldest browsers lacks", () => {
  const features = scriptFeatures(["src/board.ts", "src/plot/live-plot.ts"]);
  for (const used of ["api.Element.setPointerCapture", "javascript.builtins.Array.findLast"]) {
    assert.ok(features.includes(used), used);
  }
  assert.deepEqual(unsupported(features), []);
});

test("a newer selector, property, function or method is caught", () => {
  const css = "a:has(b) { field-sizing: content; color: light-dark(red, blue) }";
  const found = unsupported([...cssFeatures(css), "api.HTMLElement.showPopover"]).join("\n");
  for (const name of ["has", "field-sizing", "light-dark", "showPopover"]) {
    assert.match(found, new RegExp(`\\.${name}: .*firefox`));
  }
});
