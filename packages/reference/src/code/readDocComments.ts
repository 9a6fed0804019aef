import { readFileSync } from 'node:fs';
import { repoPath } from '@berth/sandbox';
import { ts } from 'ts-json-schema-generator';

/** Looks up the TSDoc of a file's constants and their properties by name. A missing one is an error. */
export function readDocComments(path: string): (name: string) => string {
  const comments = new Map<string, string | undefined>();
  function visit(node: ts.Node) {
    if (ts.isVariableDeclaration(node) || ts.isPropertyAssignment(node)) {
      const [doc] = ts.getJSDocCommentsAndTags(node);
      comments.set(node.name.getText(), ts.getTextOfJSDocComment(doc?.comment));
    }
    node.forEachChild(visit);
  }
  const text = readFileSync(repoPath(path), 'utf8');
  visit(ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true));

  return name => {
    const comment = comments.get(name);
    if (!comment) {
      throw new Error(`Give ${name} a TSDoc comment in ${path}.`);
    }
    return comment;
  };
}
