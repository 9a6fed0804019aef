import '@backstage/ui/css/styles.css';
import '@fontsource-variable/inter';
import { createRoot } from 'react-dom/client';
import { app } from './app';
import './theme/tokens.css';

createRoot(document.getElementById('root')!).render(app.createRoot());
