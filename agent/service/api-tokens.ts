import { randomBytes } from 'node:crypto';
import { TOKEN_ID_CLAIM } from '../../shared/pairing.ts';
import type { ApiAddress } from './api-address.ts';
import { sameSecret, sign } from './pairing.ts';

/** An add-on that is removed without unpairing leaves its token behind. */
const MOST_ADD_ONS = 20;

export const newToken = (): string => randomBytes(32).toString('base64url');

/** The tokens that the API takes: the main one, which commands read, and one for each paired add-on. */
export class ApiTokens {
  constructor(
    private readonly address: ApiAddress,
    private readonly save: (address: ApiAddress) => void,
  ) {}

  issue(): string {
    const token = newToken();
    this.change({ addOnTokens: [...(this.address.addOnTokens ?? []), token].slice(-MOST_ADD_ONS) });
    return token;
  }

  /** An id that names no add-on's token stands for the main one. */
  withId(id: string): string {
    return this.address.addOnTokens?.find((token) => sameSecret(sign(token, TOKEN_ID_CLAIM), id)) ?? this.address.token;
  }

  inHeader(authorization = ''): string | undefined {
    const { token: main, addOnTokens = [] } = this.address;
    return [main, ...addOnTokens].find((token) => sameSecret(authorization, `Bearer ${token}`));
  }

  /** An add-on paired with Junco 0.1 holds the main token, so that is replaced. */
  revoke(token: string): void {
    const { token: main, addOnTokens } = this.address;
    this.change(token === main ? { token: newToken() } : { addOnTokens: addOnTokens?.filter((own) => own !== token) });
  }

  private change(changes: Partial<ApiAddress>): void {
    this.save({ ...this.address, ...changes });
    Object.assign(this.address, changes);
  }
}
