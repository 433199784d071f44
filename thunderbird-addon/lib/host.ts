/** False when the agent serves the dashboard to a browser, where there is no `messenger`. */
export const inThunderbird = typeof messenger !== 'undefined';
