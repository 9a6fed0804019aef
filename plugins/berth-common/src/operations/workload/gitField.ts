import { z } from 'zod/v3';
import { textField } from '../fields/textField';

/** A repository and a revision. An https address takes no login: it would be stored in the clear. */
export function gitField() {
  return z
    .object({
      url: textField({
        longest: 512,
        form: /^(https?:\/\/[\w.-]+(:\d+)?\/|ssh:\/\/([\w.-]+@)?[\w.-]+(:\d+)?\/|[\w.-]+@[\w.-]+:)[\w.~%+/-]+$/,
        advice:
          'Give an https or ssh address with no password or token in it, like https://git.example.com/shop/orders.git.',
      }).describe("The repository's address"),
      branch: refNameField().optional().describe('The branch to follow'),
      tag: refNameField().optional().describe('The tag to build'),
      commit: textField({
        longest: 64,
        form: /^[0-9a-f]{40}([0-9a-f]{24})?$/,
        advice: "Give the commit's full hash.",
      })
        .optional()
        .describe('The full hash of the commit to build'),
    })
    .strict();
}

function refNameField() {
  return textField({
    longest: 255,
    form: /^(?![-/.])(?!.*(\.\.|\/\/|@\{|[/.]$))[^\s\p{C}~^:?*[\\]+$/u,
    advice: 'Give a name that Git accepts, like main or v1.2.0.',
  });
}
