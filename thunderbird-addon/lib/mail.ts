import type { RawMessage } from '../../shared/requests.ts';

/** The agent reads no more of a message, and a request holds at most 16 MiB. */
const MESSAGE_BYTES = 10 * 1024 * 1024;
const MESSAGES_A_REQUEST = 10;

export async function rawOf(messageId: number): Promise<RawMessage> {
  const file = (await messenger.messages.getRaw(messageId, { data_format: 'File' })) as unknown as File;
  const dataUrl = await new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file.slice(0, MESSAGE_BYTES));
  });
  return { source: String(messageId), raw: dataUrl.slice(dataUrl.indexOf(',') + 1) };
}

export const showsMail = ({ type }: messenger.tabs.Tab): boolean => type === 'mail' || type === 'messageDisplay';

/** A mail tab has a selection even when its message pane is closed. Other tabs have only what they display. */
export async function selectedIn(tabId: number): Promise<messenger.messages.MessageList> {
  const { type } = await messenger.tabs.get(tabId);
  if (type === 'mail') return messenger.mailTabs.getSelectedMessages(tabId);
  // In Manifest V3 it is a list, and the typings say an array.
  return messenger.messageDisplay.getDisplayedMessages(tabId) as unknown as Promise<messenger.messages.MessageList>;
}

/** Thunderbird hands over long lists a page at a time. */
export async function allOf(list: messenger.messages.MessageList): Promise<messenger.messages.MessageHeader[]> {
  const messages = [...list.messages];
  for (let page = list; page.id; ) {
    page = await messenger.messages.continueList(page.id);
    messages.push(...page.messages);
  }
  return messages;
}

/** Groups messages so that each group fits in one request. */
export async function* requestsOf(messageIds: number[]): AsyncGenerator<RawMessage[]> {
  let group: RawMessage[] = [];
  for (const messageId of messageIds) {
    const message = await rawOf(messageId);
    const size = group.reduce((sum, { raw }) => sum + raw.length, message.raw.length);
    if (group.length === MESSAGES_A_REQUEST || (group.length > 0 && size > MESSAGE_BYTES)) {
      yield group;
      group = [];
    }
    group.push(message);
  }
  if (group.length > 0) yield group;
}
