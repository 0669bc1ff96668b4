// Writes custom-elements.json from the elements' doc comments.
let checker;

const dashed = (name) => name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);

/** An editor completes an attribute from its type's text, so a choice among names is spelled out. */
const spellOutChoices = {
  name: 'spell-out-choices',
  analyzePhase({ ts, node, moduleDoc }) {
    if (!ts.isClassDeclaration(node)) return;
    const { members, attributes = [] } = moduleDoc.declarations.find(
      ({ name }) => name === node.name.text,
    );
    for (const field of node.members.filter(ts.isPropertyDeclaration)) {
      const { types } = checker.getTypeAtLocation(field).getNonNullableType();
      if (!types?.every((type) => type.isStringLiteral())) continue;
      const text = types.map(({ value }) => `'${value}'`).join(' | ');
      for (const entry of [...members, ...attributes]) {
        if ((entry.fieldName ?? entry.name) === field.name.text) entry.type = { text };
      }
    }
  },
};

/** Keeps what a user can reach, under the paths that it has in the package. */
const asPublished = {
  name: 'as-published',
  packageLinkPhase({ customElementsManifest: manifest }) {
    for (const module of manifest.modules) {
      module.declarations = module.declarations.filter(({ kind }) => kind === 'class');
      for (const element of module.declarations) {
        element.members = element.members.filter((member) => member.description && !member.privacy);
        element.attributes = (element.attributes ?? []).filter((attribute) => attribute.fieldName);
        // The analyzer names an attribute after its field, whatever `@attr` says.
        for (const attribute of element.attributes) attribute.name = dashed(attribute.name);
        for (const member of element.members) member.attribute &&= dashed(member.attribute);
        const declaration = { name: element.name, module: module.path };
        if (element.tagName) {
          const path = module.path.replace(/[^/]+$/, 'index.ts');
          const exports = [
            { kind: 'custom-element-definition', name: element.tagName, declaration },
          ];
          manifest.modules.push({ kind: 'javascript-module', path, declarations: [], exports });
        }
      }
    }
    const source = /"\/?components\/([\w/-]+)\.[jt]s"/g;
    const moved = JSON.stringify(manifest.modules).replace(source, '"dist/modules/$1.js"');
    manifest.modules = JSON.parse(moved);
  },
};

export default {
  globs: [
    'components/element/{schema-element,problem-element,figure,companion}.ts',
    'components/*/{fit-line,loss-surface,descent-player,descent-curve,descent-task}.ts',
    'components/*/descent-{value,figure,step,note}.ts',
  ],
  exclude: ['components/text/**'],
  packagejson: false,
  plugins: [spellOutChoices, asPublished],
  overrideModuleCreation({ ts, globs }) {
    const program = ts.createProgram(globs, {
      strict: true,
      target: ts.ScriptTarget.ES2022,
      moduleResolution: ts.ModuleResolutionKind.Bundler,
      types: [],
    });
    checker = program.getTypeChecker();
    return globs.toSorted().map((path) => {
      const file = program.getSourceFile(path);
      // The analyzer takes a module's path from this name.
      return Object.assign(file, { fileName: path });
    });
  },
};
