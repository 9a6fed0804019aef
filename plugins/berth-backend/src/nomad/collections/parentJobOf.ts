/** For a periodic or dispatched run, the id of the job that it came from. */
export function parentJobOf(jobId: string): string {
  return jobId.replace(/\/(periodic-\d+|dispatch-\d+-\w+)$/, '');
}
