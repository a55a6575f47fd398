import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  plugins: [react()],
  build: {
    target: ['chrome111', 'safari16.4', 'firefox115'],
    // The host's content security policy refuses fonts that are inlined as data URLs.
    assetsInlineLimit: 0,
    // The bundle comes from the host beside it, where one large file loads faster than many small ones.
    chunkSizeWarningLimit: 1200,
    reportCompressedSize: false,
  },
  server: { proxy: { '/api': 'http://127.0.0.1:8470' } },
});
