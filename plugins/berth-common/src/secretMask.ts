/**
 * What a secret form field leaves in a task's parameters, in place of its text.
 *
 * @public
 */
export const SECRET_MASK = '********';
