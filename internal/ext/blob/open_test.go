package blob

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// secret is valid base64, as an Azure key must be.
const secret = "s3cretAA"

// environment replaces all the user's cloud settings with entries of the form NAME=VALUE.
func environment(t *testing.T, entries ...string) {
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); strings.HasPrefix(name, "AWS_") || strings.HasPrefix(name, "AZURE_") {
			t.Setenv(name, "")
		}
	}
	t.Setenv("AWS_SHARED_CREDENTIALS_FILE", filepath.Join(t.TempDir(), "none"))
	t.Setenv("AWS_CONFIG_FILE", filepath.Join(t.TempDir(), "none"))
	t.Setenv("AWS_EC2_METADATA_DISABLED", "true")
	for _, entry := range entries {
		name, value, _ := strings.Cut(entry, "=")
		t.Setenv(name, value)
	}
}

const (
	s3Keys    = "AWS_ACCESS_KEY_ID=id AWS_SECRET_ACCESS_KEY=" + secret
	azureKeys = "AZURE_STORAGE_ACCOUNT=amt AZURE_STORAGE_KEY=" + secret
)

func TestOpen(t *testing.T) {
	for _, c := range []struct{ location, env, want string }{
		{"some/folder", "", "some/folder"},
		{"file:///srv/my%20blobs", "", filepath.FromSlash("/srv/my blobs")},
		{"s3://plans", s3Keys, "s3://plans at s3.amazonaws.com"},
		{"S3://plans//a/b/?endpoint=http://127.0.0.1:9/", s3Keys, "s3://plans/a/b at 127.0.0.1:9"},
		{"s3://plans", s3Keys + " AWS_ENDPOINT_URL=http://127.0.0.1:9", "s3://plans at 127.0.0.1:9"},
		{"azblob://plans/a", azureKeys, "azblob://plans/a at amt.blob.core.windows.net"},
		{"azblob://plans?account=kreis", "AZURE_STORAGE_SAS_TOKEN=?sv=1&sig=" + secret, "azblob://plans at kreis.blob.core.windows.net"},
		{"azblob://plans", "AZURE_STORAGE_CONNECTION_STRING=AccountName=amt;EndpointSuffix=example;AccountKey=" + secret, "azblob://plans at amt.blob.example"},
	} {
		environment(t, strings.Fields(c.env)...)
		if got := mustOpen(t, c.location).String(); got != c.want {
			t.Errorf("%s opened %s, want %s", c.location, got, c.want)
		}
	}
}

func TestOpenNamesTheMistakeAndNoSecret(t *testing.T) {
	for _, c := range []struct{ location, env, want string }{
		{"", "", "is empty"},
		{"s3:/plans", s3Keys, "two slashes"},
		{"https://example/plans?sig=" + secret, "", `unknown scheme "https"`},
		{"AccountName=amt;AccountKey=" + secret, "", "belongs in AZURE_STORAGE_CONNECTION_STRING"},
		{"file://blobs", "", "three slashes"},
		{"s3://", s3Keys, "name of a bucket"},
		{"s3://127.0.0.1:9/plans", s3Keys, "?endpoint=URL"},
		{"s3://a", s3Keys, "shorter than 3"},
		{"s3://id:" + secret + "@plans", s3Keys, "holds credentials"},
		{"s3://id:" + secret + "/x@plans", s3Keys, "holds credentials"},
		{"s3://plans?" + secret, s3Keys, "takes endpoint, region"},
		{"s3://plans?endpoint=", s3Keys, "exactly one value"},
		{"s3://plans?endpoint=127.0.0.1:9", s3Keys, "must be http://"},
		{"s3://plans?endpoint=http://id:" + secret + "@127.0.0.1", s3Keys, "without credentials"},
		{"s3://plans?endpoint=http://127.0.0.1/plans", s3Keys, "has no path"},
		{"s3://plans?path_style=maybe", s3Keys, "true or false"},
		{"s3://plans?credentials=" + secret, "", "only the value machine"},
		{"s3://plans", "", "no credentials for S3"},
		{"s3://plans", "AWS_SECRET_ACCESS_KEY=" + secret, "set both"},
		{"azblob://plans", "", "no credentials for Azure"},
		{"azblob://plans?sig=" + secret, azureKeys, "takes endpoint, account"},
		{"azblob://plans", "AZURE_STORAGE_KEY=" + secret, "has no name"},
		{"azblob://plans", "AZURE_STORAGE_KEY=amtx AZURE_STORAGE_ACCOUNT=" + secret, "lower-case letters"},
		{"azblob://plans", azureKeys + "!", "not base64"},
		{"azblob://plans?account=amt", "AZURE_STORAGE_SAS_TOKEN=" + secret, "lacks its sig"},
	} {
		environment(t, strings.Fields(c.env)...)
		if _, err := Open(c.location); err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), secret) {
			t.Errorf("%q gave %v, want %q", c.location, err, c.want)
		}
	}
}

func TestS3CredentialSources(t *testing.T) {
	file := filepath.Join(t.TempDir(), "credentials")
	must(t, os.WriteFile(file, []byte("[amt]\naws_access_key_id = profile\naws_secret_access_key = "+secret+"\n"), 0o600))
	roles := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `{"AccessKeyId": "role", "SecretAccessKey": %q, "Token": "t", "Expiration": "2999-01-01T00:00:00Z"}`, secret)
	})
	for id, option := range map[string]string{"profile": "", "role": "&credentials=machine"} {
		environment(t, "AWS_SHARED_CREDENTIALS_FILE="+file, "AWS_PROFILE=amt", "AWS_CONTAINER_CREDENTIALS_FULL_URI="+roles)
		endpoint := serve(t, func(w http.ResponseWriter, r *http.Request) {
			if got := r.Header.Get("Authorization"); !strings.Contains(got, "Credential="+id+"/") {
				t.Errorf("signed as %q, want %s", got, id)
			}
			send(w, "abc")
		})
		_, err := mustOpen(t, "s3://plans?region=r&endpoint="+endpoint+option).Get(t.Context(), Raw, Sum([]byte("abc")))
		must(t, err)
	}
}
