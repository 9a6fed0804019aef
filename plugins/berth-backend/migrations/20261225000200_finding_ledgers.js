// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('finding_ledgers', table => {
    table.comment(
      'The critical findings of each cluster, and whether their owners have been told',
    );
    table.string('cluster', 63).primary();
    table
      .string('revision', 36)
      .notNullable()
      .comment('Changes with each write');
    table
      .text('ledger', 'longtext')
      .notNullable()
      .comment(
        'JSON: entity references, owners and codes. No text of a cluster',
      );
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.dropTable('finding_ledgers');
};
