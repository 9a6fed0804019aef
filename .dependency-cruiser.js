const backend = '^plugins/berth-backend/src';

/** Forbids each of these folders to import a later one. Those in one item may not import each other. */
function layers(root, order) {
  return order.flatMap((folders, level) =>
    folders.map(folder => ({
      name: 'layers',
      comment: `In ${root}, a folder imports only those before it: ${order.map(each => each.join(', ')).join(' < ')}.`,
      severity: 'error',
      from: { path: `${backend}/${root}/${folder}/` },
      to: {
        path: `${backend}/${root}/`,
        pathNot: `${backend}/${root}/(${[folder, ...order.slice(0, level).flat()].join('|')})/`,
      },
    })),
  );
}

module.exports = {
  forbidden: [
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true },
    },
    {
      name: 'parts-stay-apart',
      comment:
        'The core and each system meet only through berth-node and builtIn.',
      severity: 'error',
      from: { path: `${backend}/([^/]+)/` },
      to: { path: `${backend}/`, pathNot: `${backend}/($1|builtIn)/` },
    },
    {
      name: 'libraries-only',
      comment:
        "Of Berth's other packages, a plugin or a module imports only the entry points of the libraries.",
      severity: 'error',
      from: { path: '^(plugins/[^/]+|packages/example-module)/' },
      to: {
        path: '^(plugins|packages)/',
        pathNot: ['^$1/', '^plugins/berth-(common|node|react)/src/[^/]+$'],
      },
    },
    {
      name: 'resolvable',
      comment:
        'An import that cannot be followed would escape the other rules.',
      severity: 'error',
      from: {},
      to: { couldNotResolve: true, path: '^(\\.|@berth/)' },
    },
    ...layers('nomad', [
      ['config', 'hcl'],
      ['client'],
      ['components', 'sync'],
      ['volumes', 'pools'],
      ['jobs'],
      ['setup'],
    ]),
    ...layers('kubernetes', [
      ['config'],
      ['client'],
      ['components', 'sync'],
      ['change', 'consumers'],
      ['claims', 'projects'],
      ['workloads'],
      ['setup'],
    ]),
  ],
  options: {
    // Tests put the parts together.
    exclude: {
      path: [
        'node_modules',
        '\\.(test|spec)\\.tsx?$',
        '__testUtils__',
        '/dist/',
      ],
    },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      mainFields: ['main'],
    },
  },
};
