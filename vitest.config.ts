import { defineConfig } from 'vitest/config'

export default defineConfig(({ mode }) => ({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/global-setup.ts',
    testTimeout: 60_000,
    hookTimeout: 120_000,
    // No test may reach the real GitHub, or pick up a developer's token.
    env: {
      GITHUB_API_URL: 'http://127.0.0.1:9',
      GITHUB_TOKEN: '',
      GH_TOKEN: '',
      ONDECK_NODE_20_LIBRARIES: mode === 'node20' ? '1' : '',
    },
  },
}))
