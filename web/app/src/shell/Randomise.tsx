import { LockButton } from '../editor/LockButton.js';
import { BODY_KEYS, keysOf, SKIN_KEYS } from '../editor/locks.js';
import {
    act,
    type Catalogue,
    getState,
    newSeed,
    type SlotKind,
    useCatalogue,
    useStore,
} from '../store/index.js';
import { Button, Field, Popover } from '../widgets/index.js';

function locksOf({ slots }: Catalogue): [name: string, keys: string[]][] {
    const ofKind = (...kinds: SlotKind[]) => slots.filter(({ kind }) => kinds.includes(kind)).flatMap(keysOf);
    return Object.entries({
        Species: ['species'],
        Body: BODY_KEYS,
        Skin: SKIN_KEYS,
        Eyes: ofKind('eyes'),
        Hair: ofKind('hair', 'facial_hair'),
        Parts: ofKind('part'),
        Underwear: ofKind('underwear'),
        Job: ['job'],
        Loadout: ['loadout_list', ...ofKind('held')],
        Markings: ['body_markings'],
        Augments: ['augments', 'augment_limb_styles', 'augment_limb_colors'],
    }).filter(([, keys]) => keys.length > 0);
}

export function Randomise() {
    const catalogue = useCatalogue();
    const hasLocks = useStore(({ locked }) => locked.length > 0);
    return (
        <div className="button-group">
            <Button
                icon="dice"
                aria-label="Randomise"
                data-tip="A random character, but for what is locked"
                onClick={() => act('shuffle', { locked: [...getState().locked], seed: newSeed() })}
            >
                Randomise
            </Button>
            <Popover
                label="Locks"
                opener={(opens) => (
                    <Button
                        icon={hasLocks ? 'locked' : 'unlocked'}
                        label="Locks"
                        data-lit={hasLocks}
                        {...opens}
                    />
                )}
            >
                {() => (
                    <Field caption="Keep when randomising">
                        <div className="button-grid">
                            {locksOf(catalogue).map(([name, keys]) => (
                                <LockButton key={name} name={name} keys={keys} />
                            ))}
                        </div>
                    </Field>
                )}
            </Popover>
        </div>
    );
}
