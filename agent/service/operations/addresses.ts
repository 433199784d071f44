import { JuncoError } from '../../../shared/errors.ts';
import type { OwnAddress } from '../../../shared/replies.ts';
import { loginsOf } from '../../learning/judge.ts';
import { normaliseAddress, withoutName } from '../../mail/address.ts';
import type { Operation } from './operation.ts';

function parseAddress(typed: string): string {
  const address = normaliseAddress(withoutName(typed));
  if (!address) throw new JuncoError(`${typed} is not an address; give one like name@example.org.`);
  return address;
}

export const addressList: Operation<'addressList'> = (_, { settings, senders }) => {
  const logins = new Set(loginsOf(settings));
  return [
    ...[...logins].map((address): OwnAddress => ({ address, source: 'login' })),
    ...senders.ownAddresses().filter(({ address }) => !logins.has(address)),
  ];
};

export const addressAdd: Operation<'addressAdd'> = ({ entries }, { senders }) => {
  const addresses = entries.map(parseAddress);
  for (const address of addresses) senders.setOwnAddress(address, 'typed');
  return addresses;
};

export const addressRemove: Operation<'addressRemove'> = ({ entries }, { settings, senders }) => {
  const addresses = entries.map(parseAddress);
  for (const address of addresses) {
    if (loginsOf(settings).includes(address)) {
      throw new JuncoError(
        `${address} is the login of an account, so it counts as yours until you remove that account.`,
      );
    }
    if (!senders.ownAddresses().some((own) => own.address === address)) {
      throw new JuncoError(`${address} is not one of your addresses; "junco address list" shows them.`);
    }
  }
  for (const address of addresses) senders.setOwnAddress(address, 'removed');
  return addresses;
};
