// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('pool_samples', table => {
    table.comment('The history of autoscaler pools');
    table.string('entity_ref').notNullable();
    table
      .bigInteger('sampled_at')
      .notNullable()
      .comment('Milliseconds since 1970, rounded down to the sample interval');
    table.integer('nodes').notNullable();
    table
      .text('check_values')
      .notNullable()
      .comment('JSON: a list of [check name, value]');
    table.primary(['entity_ref', 'sampled_at']);
    table.index('sampled_at');
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.dropTable('pool_samples');
};
