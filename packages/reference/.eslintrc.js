module.exports = require('@backstage/cli/config/eslint-factory')(__dirname, {
  // The reference describes what the plugins keep to themselves, such as their routes.
  rules: { '@backstage/no-relative-monorepo-imports': 'off' },
});
