import { PolicyReading } from '../ScalingPolicy';
import { UNKNOWN } from './BlockReader';
import { findPolicyDirectory, templatesIn } from './findPolicyDirectory';
import { JobTask, TaskTemplate } from './JobTask';
import { readPolicies } from './readPolicies';
import { toTaskPath } from './toTaskPath';

const SCALING_BLOCK = /\bscaling[ \t]+"|"scaling"\s*:/;

/** Reads the cluster-scaling policies that the tasks of one job give an autoscaler. */
export function findJobPolicies(tasks: JobTask[]): PolicyReading {
  const shared = tasks
    .flatMap(task => task.templates)
    .filter(({ destination }) => toTaskPath(destination).startsWith('/alloc/'));
  const files = new Set<TaskTemplate>();
  const problems = new Map<TaskTemplate, string>();

  for (const task of tasks) {
    const templates = [...new Set([...task.templates, ...shared])];
    const directory =
      templates.length > 0 && findPolicyDirectory(task, templates);
    if (!directory) continue;
    const found =
      directory === UNKNOWN ? [] : templatesIn(directory, templates);
    for (const template of found) {
      if (template.text) files.add(template);
      else
        problems.set(
          template,
          'The job does not hold the text of this template; list the file in policyFiles.',
        );
    }
    if (found.length > 0) continue;
    for (const template of templates.filter(({ text }) =>
      SCALING_BLOCK.test(text),
    )) {
      problems.set(
        template,
        'Berth cannot tell that the autoscaler loads this file; name it *.hcl or *.json and pass its directory as -policy-dir.',
      );
    }
  }

  const reading = readPolicies(
    [...files].map(file => ({ ...file, name: file.destination })),
  );
  for (const [template, reason] of problems) {
    if (!files.has(template))
      reading.unreadable.push({ file: template.destination, reason });
  }
  return reading;
}
