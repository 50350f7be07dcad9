import { Component, type ReactNode } from 'react';
import { Button } from '../widgets/index.js';

/** A tab that fails says so, and leaves the rest of the page working. */
export class Boundary extends Component<{ children: ReactNode }, { error?: Error }> {
    override state: { error?: Error } = {};

    static getDerivedStateFromError(error: Error) {
        return { error };
    }

    override render() {
        if (!this.state.error) {
            return this.props.children;
        }
        return (
            <div className="starting message" data-tone="error" role="alert">
                <div>
                    This tab has stopped working. Your character is safe.
                    <p>{this.state.error.message}</p>
                </div>
                <Button onClick={() => this.setState({ error: undefined })}>Try again</Button>
            </div>
        );
    }
}
