import type { Config } from '../../../shared/settings.ts';
import type { ModelOptions } from '../../classify/model.ts';
import { noteExpectedCatch } from '../../learning/expected-catch.ts';
import type { Operation } from './operation.ts';

export function modelOptions({ classifier, subjectWeight, backgroundWeight }: Config): ModelOptions {
  return { classifier, subjectWeight, backgroundWeight };
}

export const configSet: Operation<'configSet'> = async (changes, { settings, keeper, ledger, history }, sessions) => {
  if (changes.digestAccount) changes.digestAccount = sessions.account(changes.digestAccount).name;
  const before = JSON.stringify(modelOptions(settings.data.config));
  settings.update((draft) => Object.assign(draft.config, changes));
  if (JSON.stringify(modelOptions(settings.data.config)) !== before) await keeper.rebuild();
  else if (changes.caution) noteExpectedCatch({ ledger, history }, await keeper.current(), changes.caution);
  return settings.data.config;
};
