import type { VNode } from 'preact';
import type { Status } from '../../shared/replies.ts';

export function Accounts(_props: { status: Status }): VNode {
  return <p />;
}
