export * from './cinderPluginRenderOperation';
