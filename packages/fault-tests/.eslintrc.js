module.exports = require('@backstage/cli/config/eslint-factory')(__dirname, {
  rules: {
    // Most assertions here are retried until they hold, or shared through a baseline.
    'jest/no-standalone-expect': 'off',
    'jest/expect-expect': [
      'warn',
      { assertFunctionNames: ['expect', 'baseline.expect*'] },
    ],
    // The tests put a backend together, as an app does.
    '@backstage/no-mixed-plugin-imports': 'off',
  },
});
