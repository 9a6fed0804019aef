// The part of scripts/token that runs once the tools and packages are there.
import { fetchDemoToken } from '../portal/fetchDemoToken';
import { runCommand } from './runCommand';

runCommand(async () => {
  console.log(await fetchDemoToken(process.argv[2]));
  return 0;
});
