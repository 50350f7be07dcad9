import { change, type Entry } from '../store/index.js';

/** The other looks that a game's loadout has for an item, if any. */
export function SkinMenu({ item, skin }: { item: Entry | undefined; skin: string | null | undefined }) {
    return (
        item?.skins && (
            <label className="skin-menu">
                <span className="caption">Skin</span>
                <select
                    className="text-field"
                    aria-label={`${item.name} skin`}
                    value={skin ?? ''}
                    onChange={({ target }) =>
                        change({ loadout_list: { [item.id]: { reskin: target.value || null } } })
                    }
                >
                    <option value="">Default</option>
                    {item.skins.map((name) => (
                        <option key={name}>{name}</option>
                    ))}
                </select>
            </label>
        )
    );
}
