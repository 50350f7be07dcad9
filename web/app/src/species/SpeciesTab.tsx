import { useState } from 'react';
import { entryById, useCatalogue, useStore } from '../store/index.js';
import { Chamber } from './Chamber.js';
import { Anatomy, Dossier } from './Dossier.js';
import { Roster } from './Roster.js';

export function SpeciesTab() {
    const { species } = useCatalogue();
    const own = useStore((state) => state.view.species);
    // An inspection lasts until the character's own species changes.
    const [inspection, setInspection] = useState({ id: own, own });
    if (inspection.own !== own) {
        setInspection({ id: own, own });
    }
    const inspected = entryById(species, inspection.id) ?? species[0];
    if (!inspected) {
        return <p className="starting caption">This wardrobe has no species.</p>;
    }
    return (
        <div className="species-tab">
            <section className="panel specimen" aria-label="Specimen">
                <Dossier species={inspected} />
                <Chamber species={inspected} />
                <Anatomy species={inspected} />
            </section>
            <Roster inspected={inspected} onInspect={(id) => setInspection({ id, own })} />
        </div>
    );
}
