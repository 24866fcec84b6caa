package blobtest

import (
	"context"
	"fmt"
	"net/http"
	"testing"
	"time"

	azblob "github.com/Azure/azure-sdk-for-go/sdk/storage/azblob/blob"
	"github.com/Azure/azure-sdk-for-go/sdk/storage/azblob/sas"
)

// Azurite's built-in account. Its key is published, and opens nothing but the emulator.
const (
	azureAccount = "devstoreaccount1"
	azureKey     = "Eby8vdM02xNOcqFlqUwJPLlmEtlCDXJ1OUzFT50uSRZ6IFsuFq2UVErCz4I6tq/K1SZFPTOtr/KBHBeksoGMGw=="
)

// Azure starts Azurite. The test is skipped without BELEG_TEST_SLOW=1 or without the program azurite-blob.
func Azure(t testing.TB) Server {
	t.Helper()
	const container = "beleg"
	program := find(t, "azurite-blob", "Azurite")
	port := freePorts(t, 1)[0]
	endpoint := fmt.Sprintf("http://%s:%s/%s", loopback, port, azureAccount)
	create := fmt.Sprintf("%s/%s?restype=container&%s", endpoint, container, AzureSignature(t))
	ready := func(ctx context.Context) error {
		request, err := http.NewRequestWithContext(ctx, http.MethodPut, create, nil)
		if err != nil {
			return err
		}
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			return err
		}
		if response.StatusCode != http.StatusCreated {
			t.Fatalf("create container: %s", response.Status)
		}
		return response.Body.Close()
	}
	stop := start(t, t.TempDir(), ready, program, "--blobHost", loopback, "--blobPort", port,
		"--inMemoryPersistence", "--silent", "--skipApiVersionCheck", "--disableTelemetry")
	return Server{
		URL:  fmt.Sprintf("azblob://%s?endpoint=%s", container, endpoint),
		Env:  []string{"AZURE_STORAGE_ACCOUNT=" + azureAccount, "AZURE_STORAGE_KEY=" + azureKey, "AZURE_STORAGE_SAS_TOKEN=", "AZURE_STORAGE_CONNECTION_STRING="},
		Stop: stop,
	}
}

// AzureSignature gives a shared access signature for the servers that [Azure] starts.
func AzureSignature(t testing.TB) string {
	t.Helper()
	key, err := azblob.NewSharedKeyCredential(azureAccount, azureKey)
	if err != nil {
		t.Fatal(err)
	}
	signature, err := sas.AccountSignatureValues{
		ExpiryTime: time.Now().UTC().Add(24 * time.Hour), Permissions: "rwdlc", ResourceTypes: "co",
	}.SignWithSharedKey(key)
	if err != nil {
		t.Fatal(err)
	}
	return signature.Encode()
}
