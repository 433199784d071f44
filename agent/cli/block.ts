import type { Command } from 'commander';

export function addBlockCommand(_program: Command): void {}
