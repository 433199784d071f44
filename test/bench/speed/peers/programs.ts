import { type PeerKind, pipe } from './peer.ts';

// The peers that are one program with no daemon.

const OSB = '<osb unique microgroom>';

function program(
  name: string,
  argumentsIn: (home: string) => { learn: (label: string) => string[]; score: string[] },
): PeerKind {
  return {
    programs: [name],
    start(home, lessons) {
      const { learn, score } = argumentsIn(home);
      for (const { label, path } of lessons) pipe([name, ...learn(label)], path);
      return { how: 'a process for each message', command: [name, ...score] };
    },
  };
}

export const bogofilter = program('bogofilter', (home) => ({
  learn: (label) => ['-C', '-d', home, label === 'spam' ? '-s' : '-n'],
  score: ['-C', '-d', home, '-TT'],
}));

export const spamProbe = program('spamprobe', (home) => ({
  learn: (label) => ['-c', '-d', home, label === 'spam' ? 'spam' : 'good'],
  score: ['-c', '-d', home, 'score'],
}));

export const crm114 = program('crm', (home) => ({
  learn: (label) => [`-{ learn ${OSB} (${home}/${label}.css) }`],
  score: [`-{ isolate (:s:); { classify ${OSB} (${home}/spam.css | ${home}/ham.css) (:s:) } output /:*:s:/ }`],
}));
