export * from '../../scripts/rigs/junco.ts';
