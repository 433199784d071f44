import type { AccountStatus } from '../../shared/replies.ts';
import type { Verdict } from '../../shared/verdict.ts';

export const STATES: Record<AccountStatus['state'], { text: string; tone: Verdict }> = {
  filtering: { text: 'dashStateFiltering', tone: 'ham' },
  'standing-by': { text: 'dashStateStandingBy', tone: 'ham' },
  watching: { text: 'dashStateWatching', tone: 'unsure' },
  connecting: { text: 'dashStateConnecting', tone: 'unsure' },
  training: { text: 'dashStateTraining', tone: 'unsure' },
  retrying: { text: 'dashStateRetrying', tone: 'spam' },
  stopped: { text: 'dashStateStopped', tone: 'spam' },
  'sign-in-failed': { text: 'dashStateSignInFailed', tone: 'spam' },
};
