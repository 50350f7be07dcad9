import { useState } from 'react';
import { entryById, useCatalogue, useStore } from '../store/index.js';
import { SpeciesList } from './SpeciesList.js';
import { SpeciesPreview } from './SpeciesPreview.js';
import { Anatomy, SpeciesSummary } from './SpeciesSummary.js';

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
            <section className="panel species-details" aria-label="Selected species">
                <SpeciesSummary species={inspected} />
                <SpeciesPreview species={inspected} />
                <Anatomy species={inspected} />
            </section>
            <SpeciesList inspected={inspected} onInspect={(id) => setInspection({ id, own })} />
        </div>
    );
}
