import '@testing-library/jest-dom';
import { configure } from '@testing-library/react';

// A first render compiles the lazy modules, which is slow on a busy machine.
configure({ asyncUtilTimeout: 20_000 });
jest.setTimeout(60_000);

// jsdom has no layout, so the browser tests check how a chart is drawn.
window.ResizeObserver = class {
  observe() {}
  unobserve() {}
  disconnect() {}
};
