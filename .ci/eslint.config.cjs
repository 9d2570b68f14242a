const webgpuGlobals = ['GPUShaderStage', 'GPUBufferUsage', 'GPUTextureUsage', 'GPUMapMode'];
const nodeGlobals = ['process', 'console', 'Buffer'];

module.exports = [
  require('@eslint/js').configs.recommended,
  { languageOptions: { globals: Object.fromEntries([...webgpuGlobals, ...nodeGlobals].map((name) => [name, 'readonly'])) } },
];
