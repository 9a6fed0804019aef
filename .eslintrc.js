module.exports = {
  root: true,
  env: { node: true, es2022: true },
  parser: '@typescript-eslint/parser',
  ignorePatterns: ['dist', 'dist-types', 'coverage', 'test-results'],
};
