// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('nomad_volumes', table => {
    table.comment(
      'The volumes that Berth made, registered or removed. A row outlives its volume, so that the disk keeps its owner',
    );
    table.increments('serial');
    table
      .string('address', 64)
      .notNullable()
      .index()
      .comment(
        'A hash of cluster, region, namespace, type and the name that jobs use',
      );
    table
      .string('held_address', 64)
      .unique()
      .comment(
        'The address while the state is pending or active, so that only one row holds it',
      );
    table
      .string('disk', 64)
      .index()
      .comment("A hash of the disk's identity, once that is known");
    table
      .string('state')
      .notNullable()
      .comment('pending, active, deregistered or destroyed');
    table.string('owner').notNullable();
    table
      .text('details')
      .notNullable()
      .comment('JSON: the request, and what Nomad made of it. Never a secret');
  });
  await knex.schema.createTable('locks', table => {
    table.comment('Leases that keep replicas from changing one object at once');
    table.string('name', 64).primary();
    table.string('holder', 36).notNullable();
    table
      .bigInteger('expires_at')
      .notNullable()
      .comment('Milliseconds since 1970');
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.dropTable('locks');
  await knex.schema.dropTable('nomad_volumes');
};
