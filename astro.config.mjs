import { defineConfig } from 'astro/config'

process.env.ASTRO_TELEMETRY_DISABLED = '1'

export default defineConfig({
  srcDir: 'site',
  publicDir: 'site/public',
  outDir: 'dist/site',
  // Inline styles let nothing block the first paint; the function allows them by hash. Scripts are never inline.
  build: { format: 'file', inlineStylesheets: 'always' },
  vite: { build: { assetsInlineLimit: 0 } },
  devToolbar: { enabled: false },
})
