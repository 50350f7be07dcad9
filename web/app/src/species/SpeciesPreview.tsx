import { type Drawing, Preview, PreviewButtons, turned, useTurntable } from '@likeness/preview';
import { useCallback, useEffect, useState } from 'react';
import { requestJson, type Species, tell, usePreviewProps, useStore } from '../store/index.js';
import { Button, Choices } from '../widgets/index.js';

const STOCK_OUTFITS = [
    { id: 'false', name: 'Dressed' },
    { id: 'true', name: 'Bare' },
];

function useStockDrawing(url: string | undefined) {
    const [last, setLast] = useState<{ url: string; drawing?: Drawing }>();
    const isOnline = useStore((state) => state.connection === 'open');
    useEffect(() => {
        let isWanted = true;
        if (url && isOnline) {
            requestJson<Drawing>(url)
                .catch((error: Error) => {
                    tell('error', 'That species cannot be shown.', [error.message]);
                    return undefined;
                })
                .then((drawing) => isWanted && setLast({ url, drawing }));
        }
        return () => {
            isWanted = false;
        };
    }, [url, isOnline]);
    return last?.url === url ? last : undefined;
}

/** The player's own drawing while it is of this species, and otherwise the species' stock character. */
export function SpeciesPreview({ species }: { species: Species }) {
    const preview = usePreviewProps();
    const base = useStore((state) => state.wardrobe.base);
    const [outfit, setOutfit] = useState('false');
    const isOwn = preview.drawing?.species === species.id;
    const query = new URLSearchParams({ body: outfit, lights: preview.lights ? 'on' : 'off' });
    const stock = useStockDrawing(
        isOwn ? undefined : `${base}/species/${encodeURIComponent(species.id)}.json?${query}`,
    );
    const [shown, setShown] = useState(preview.drawing);
    const wanted = isOwn ? preview.drawing : stock?.drawing;
    if (wanted && wanted !== shown) {
        setShown(wanted);
    }

    // The turntable's quarters are its own, and the other tabs keep the turn that the player chose.
    const [spun, setSpun] = useState(0);
    const [isSpinning, setSpinning] = useState(false);
    useTurntable(
        isSpinning,
        useCallback((quarters) => setSpun((last) => last + quarters), []),
    );
    return (
        <div className="species-preview">
            <Preview
                {...preview}
                motif="chamber"
                label={`${species.name} preview`}
                drawing={shown}
                pending={isOwn ? preview.pending : !stock}
                facing={turned(preview.facing, spun)}
            />
            <div className="species-preview-buttons">
                <Button
                    icon="turntable"
                    label="Turntable"
                    aria-pressed={isSpinning}
                    onClick={() => {
                        setSpinning(!isSpinning);
                        setSpun(0);
                    }}
                />
                <PreviewButtons {...preview} />
                {isOwn ? (
                    <span className="caption">Your own</span>
                ) : (
                    <Choices
                        label="Outfit"
                        options={STOCK_OUTFITS}
                        value={outfit}
                        onChange={({ id }) => setOutfit(id)}
                    />
                )}
            </div>
        </div>
    );
}
