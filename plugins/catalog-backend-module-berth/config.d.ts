export interface Config {
  berth?: {
    /**
     * The names of the shipped templates to put in the catalog. An empty list gives none. Those that open a pull request also need a GitHub or GitLab integration and its action.
     * @defaultValue Those that a configured cluster can run. Without `write`, those that only write files
     */
    templates?: string[];
  };
}
