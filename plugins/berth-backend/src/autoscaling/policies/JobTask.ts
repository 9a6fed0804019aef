import { TemplateDelimiters } from '../../hcl';

/** The parts of a Nomad task that tell whether it carries scaling policies. */
export interface JobTask {
  command?: string;
  args: string[];
  templates: TaskTemplate[];
}

export interface TaskTemplate extends TemplateDelimiters {
  destination: string;
  /** Unrendered. */
  text: string;
}
