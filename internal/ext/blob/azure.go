package blob

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/policy"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/streaming"
	azblob "github.com/Azure/azure-sdk-for-go/sdk/storage/azblob/blob"
	"github.com/Azure/azure-sdk-for-go/sdk/storage/azblob/blockblob"
)

// azure is a container in Azure Blob Storage. It uses only the SDK's clients for single blobs,
// because the one for containers links Apache Arrow.
type azure struct {
	place
	endpoint *url.URL
	// key is nil with a shared access signature.
	key       *azblob.SharedKeyCredential
	secret    string
	transport azureTransport
}

// azureAccount is what the environment says about a storage account.
type azureAccount struct{ name, key, signature, endpoint, protocol, suffix string }

func azureEnvironment() azureAccount {
	connection := os.Getenv("AZURE_STORAGE_CONNECTION_STRING")
	if connection == "" {
		return azureAccount{name: os.Getenv("AZURE_STORAGE_ACCOUNT"), key: os.Getenv("AZURE_STORAGE_KEY"), signature: os.Getenv("AZURE_STORAGE_SAS_TOKEN")}
	}
	fields := map[string]string{}
	for field := range strings.SplitSeq(connection, ";") {
		name, value, _ := strings.Cut(strings.TrimSpace(field), "=")
		fields[strings.ToLower(name)] = value
	}
	return azureAccount{
		name: fields["accountname"], key: fields["accountkey"], signature: fields["sharedaccesssignature"],
		endpoint: fields["blobendpoint"], protocol: fields["defaultendpointsprotocol"], suffix: fields["endpointsuffix"],
	}
}

func openAzure(u *url.URL) (Store, error) {
	place, options, err := parsePlace(u, "endpoint", "account")
	if err != nil {
		return nil, err
	}
	account := azureEnvironment()
	if account.key == "" && account.signature == "" {
		return nil, errors.New("no credentials for Azure; set AZURE_STORAGE_CONNECTION_STRING to one with a key or a signature, " +
			"or else AZURE_STORAGE_ACCOUNT with AZURE_STORAGE_KEY or AZURE_STORAGE_SAS_TOKEN")
	}
	name, endpoint := cmp.Or(options.Get("account"), account.name), cmp.Or(options.Get("endpoint"), account.endpoint)
	if name == "" && (endpoint == "" || account.key != "") {
		return nil, errors.New("the Azure storage account has no name; set AZURE_STORAGE_ACCOUNT, or add account=NAME to the URL")
	}
	if strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789") != "" {
		return nil, errors.New("the name of an Azure storage account has only lower-case letters and digits")
	}
	if endpoint == "" {
		endpoint = fmt.Sprintf("%s://%s.blob.%s", cmp.Or(account.protocol, "https"), name, cmp.Or(account.suffix, "core.windows.net"))
	}
	a := azure{place: place, secret: account.key, transport: azureTransport{next: newTransport()}}
	if a.endpoint, err = parseEndpoint(endpoint); err != nil {
		return nil, err
	}
	if account.key != "" {
		if a.key, err = azblob.NewSharedKeyCredential(name, account.key); err != nil {
			return nil, errors.New("the Azure account key is not base64; copy it again")
		}
	} else if a.transport.signature, err = url.ParseQuery(strings.TrimPrefix(account.signature, "?")); err != nil || !a.transport.signature.Has("sig") {
		return nil, errors.New("the Azure shared access signature is malformed or lacks its sig; copy it again")
	}
	return categories{a}, nil
}

// azureTransport adds a shared access signature at the last moment. So the SDK, whose errors and logs
// quote URLs, never sees it.
type azureTransport struct {
	next      http.RoundTripper
	signature url.Values
}

func (t azureTransport) Do(request *http.Request) (*http.Response, error) {
	signed := request.Clone(request.Context())
	if t.signature != nil {
		signed.URL.RawQuery = strings.TrimPrefix(request.URL.RawQuery+"&"+t.signature.Encode(), "&")
	}
	response, err := t.next.RoundTrip(signed)
	if err != nil {
		return nil, err
	}
	response.Request = request
	return response, nil
}

func (a azure) String() string { return fmt.Sprintf("%s at %s", a.place, a.endpoint.Host) }

func (a azure) client(key string) (*blockblob.Client, error) {
	address := *a.endpoint
	address.Path, address.RawPath = strings.TrimSuffix(address.Path, "/")+"/"+a.bucket+"/"+a.name(key), ""
	options := &blockblob.ClientOptions{ClientOptions: azcore.ClientOptions{
		Transport: a.transport,
		Retry:     policy.RetryOptions{MaxRetries: attempts - 1, RetryDelay: 200 * time.Millisecond},
	}}
	if a.key == nil {
		return blockblob.NewClientWithNoCredential(address.String(), options)
	}
	return blockblob.NewClientWithSharedKeyCredential(address.String(), a.key, options)
}

func (a azure) read(ctx context.Context, key string) (io.ReadCloser, error) {
	client, err := a.client(key)
	if err != nil {
		return nil, azureFault(err)
	}
	response, err := client.DownloadStream(ctx, nil)
	return response.Body, azureFault(err)
}

// write sends a single request. With staged blocks, the first of two writers to commit would discard the other's.
func (a azure) write(ctx context.Context, key string, content io.ReadSeeker, _ int64) error {
	client, err := a.client(key)
	if err == nil {
		_, err = client.Upload(ctx, streaming.NopCloser(content), nil)
	}
	return azureFault(err)
}

func (a azure) remove(ctx context.Context, key string) error {
	client, err := a.client(key)
	if err == nil {
		_, err = client.Delete(ctx, nil)
	}
	return azureFault(err)
}

func azureFault(err error) error {
	if err == nil {
		return nil
	}
	if answer, ok := errors.AsType[*azcore.ResponseError](err); ok {
		return answerFault(answer.StatusCode, answer.ErrorCode)
	}
	return networkFault(err)
}
