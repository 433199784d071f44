import { testEitherPackage } from './either-package.ts';
import { testImport } from './import.ts';
import { shareScene } from './shared-scene.ts';

const scene = shareScene('store');
testEitherPackage(scene);
testImport(scene);
