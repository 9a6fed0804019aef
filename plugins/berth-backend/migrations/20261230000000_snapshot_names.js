// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('snapshot_names', table => {
    table.comment('The names of Nomad snapshots, which CSI does not list');
    table
      .string('snapshot', 64)
      .primary()
      .comment("A hash of its disk and of the snapshot's id");
    table.string('name', 255).notNullable();
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.dropTable('snapshot_names');
};
