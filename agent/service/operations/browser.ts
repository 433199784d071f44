import { JuncoError } from '../../../shared/errors.ts';
import { startCommand } from '../os/os-service.ts';

/** While the agent runs, its API server answers this one. */
export function dashboardLink(): never {
  throw new JuncoError(`The running agent serves the dashboard; start it with "${startCommand()}" and try again.`);
}
