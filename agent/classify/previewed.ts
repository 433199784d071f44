import type { Label } from '../../shared/verdict.ts';
import type { Calibration, HeldOut } from './calibration.ts';

const PREVIEWED = 1000;

/** The newest lessons, on which a caution is tried out. Each class keeps its share. */
export function previewed({ ham, spam }: Calibration): Record<Label, HeldOut[]> {
  const share = Math.min(1, PREVIEWED / (ham.length + spam.length));
  const newest = (values: HeldOut[]): HeldOut[] => values.slice(values.length - Math.round(values.length * share));
  return { ham: newest(ham), spam: newest(spam) };
}
