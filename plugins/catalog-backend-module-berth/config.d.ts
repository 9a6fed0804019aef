export interface Config {
  berth?: {
    /**
     * The names of the shipped templates to put in the catalog. An empty list gives none.
     * @defaultValue Those that a configured cluster can run
     */
    templates?: string[];
  };
}
