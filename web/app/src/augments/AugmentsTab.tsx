import './styles/augments.css';
import { useState } from 'react';
import { DrawingWarnings, OutfitChoices } from '../editor/Stage.js';
import { readQuery, writeQuery } from '../shell/address.js';
import { useStore } from '../store/index.js';
import { Icon, moveAmongTabs, tabProps } from '../widgets/index.js';
import { BodyRoom } from './body/BodyRoom.js';
import { InternalsRoom } from './body/InternalsRoom.js';
import { MarkingsRoom } from './markings/MarkingsRoom.js';
import { startPrefetching, useScan } from './server-art.js';

const ROOMS = [
    { id: 'augments', name: 'Augments', icon: 'chip', Room: BodyRoom },
    { id: 'internals', name: 'Internals', icon: 'helix', Room: InternalsRoom },
    { id: 'markings', name: 'Markings', icon: 'spark', Room: MarkingsRoom },
] as const;

startPrefetching();

export function AugmentsTab() {
    const [roomId, setRoomId] = useState(() => readQuery('room')?.toLowerCase());
    const room = ROOMS.find(({ id }) => id === roomId) ?? ROOMS[0];
    const open = (id: string) => {
        setRoomId(id);
        writeQuery('room', id);
    };
    const isWholeImage = useStore((state) => Boolean(state.view.body.id));
    const scan = useScan();
    return (
        <div className="rooms" data-scanned={scan?.drawing}>
            <div className="rooms-bar">
                <div className="rooms-tabs" role="tablist" aria-label="Room" onKeyDown={moveAmongTabs}>
                    {ROOMS.map(({ id, name, icon }) => (
                        <button key={id} type="button" {...tabProps(id === room.id, () => open(id))}>
                            <Icon name={icon} />
                            {name}
                        </button>
                    ))}
                </div>
                {isWholeImage && (
                    <p className="rooms-note">This body is one piece, so its limbs are not shown.</p>
                )}
                <DrawingWarnings />
                <div className="rooms-outfit">
                    <OutfitChoices label="Outfit shown" />
                </div>
            </div>
            <room.Room scan={scan} />
        </div>
    );
}
