export interface Config {
  berth?: {
    /**
     * The names of the shipped templates to put in the catalog. By default,
     * those that a configured cluster can run. An empty list gives none.
     */
    templates?: string[];
  };
}
