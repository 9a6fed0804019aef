import { repoPath } from '@berth/sandbox';
import {
  createFormatter,
  createParser,
  DEFAULT_CONFIG,
  SchemaGenerator,
  ts,
} from 'ts-json-schema-generator';
import { Schema } from './Schema';

/** Compiles an interface of the repository, so that it and the types in it can be read as JSON Schema. */
export function compileInterface(path: string, name: string) {
  const program = ts.createProgram([repoPath(path)], {
    lib: ['lib.es2022.d.ts'],
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    strict: true,
    types: [],
  });
  const config = {
    ...DEFAULT_CONFIG,
    additionalProperties: true,
    encodeRefs: false,
    extraTags: ['defaultValue', 'visibility', 'deepVisibility'],
    sortProps: false,
  };
  const generator = new SchemaGenerator(
    program,
    createParser(program, config),
    createFormatter(config),
    config,
  );
  const declaration = program
    .getSourceFile(repoPath(path))
    ?.statements.filter(ts.isInterfaceDeclaration)
    .find(statement => statement.name.text === name);
  if (!declaration) {
    throw new Error(`${path} has no interface ${name}.`);
  }
  return {
    declaration,
    schemaOf: (node: ts.Node) =>
      generator.createSchemaFromNodes([node]) as Schema,
  };
}
