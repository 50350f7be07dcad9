import '@likeness/preview/preview.css';
import './styles/page.css';
import { createRoot } from 'react-dom/client';
import { App } from './shell/App.js';
import { acceptCharacters } from './shell/transfer.js';
import { countGestures } from './store/edits.js';
import { startSession } from './store/session.js';
import { loadSettings } from './store/settings.js';

loadSettings();
startSession();
countGestures();
acceptCharacters();
createRoot(document.getElementById('page') as HTMLElement).render(<App />);
